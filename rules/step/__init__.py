"""The Step rules. Their tables are this project’s defaults, and a campaign can change them."""

"""The one page on which a scene is prepared."""

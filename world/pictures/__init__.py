"""The picture library, and who may see each picture."""

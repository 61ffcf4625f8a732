"""The map: a public view in, image bytes out."""

"""Who is who: faces, relations and the web that they make."""

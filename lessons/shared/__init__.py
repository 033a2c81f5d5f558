"""Stories and pictures that several lessons use."""

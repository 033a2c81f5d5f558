"""What a browser is sent: frames, and the scripts and styles that show them."""

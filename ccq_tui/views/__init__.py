"""Engine results as Rich renderables, for the app and the command line alike."""

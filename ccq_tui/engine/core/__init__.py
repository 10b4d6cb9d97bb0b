"""What every floor uses: errors, numbers, text, files, settings, cancelling and compiling."""

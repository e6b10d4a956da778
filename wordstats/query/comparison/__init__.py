"""Questions of what sets two sides apart."""

"""Training the shared encoder and its heads. Only this package needs PyTorch."""

"""Home Assistant's devices as tools. A change is a success only once its state has been read back."""

"""Running and writing ONNX models."""

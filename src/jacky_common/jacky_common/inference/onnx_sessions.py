"""Loads an ONNX model on the device and with the threads that were asked for."""

from pathlib import Path

import onnxruntime

from jacky_common.errors import JackyError

CUDA = "CUDAExecutionProvider"
GPU_CURE = "Run `make run PROFILE=gpu`, or use profile:=cpu."


def session(
    model: Path | bytes, *, threads: int, gpu: bool = False, is_rare: bool = False
) -> onnxruntime.InferenceSession:
    """A model that `is_rare` gives its working memory back after each run."""
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = not is_rare
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised anyway, and a run that was stopped on purpose is none
    # It would plan a block for each new length of input, so memory would creep up, and it saves no time.
    options.enable_mem_pattern = False
    # A thread that spins after its work takes a core from the next stage of the turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if not gpu:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    if CUDA in onnxruntime.get_available_providers():
        onnxruntime.preload_dlls()
        # Every input has a new length, and the default would search for kernels anew for each.
        cuda = {"cudnn_conv_algo_search": "HEURISTIC", "arena_extend_strategy": "kSameAsRequested"}
        loaded = onnxruntime.InferenceSession(model, options, providers=[(CUDA, cuda)])
        if CUDA in loaded.get_providers():
            return loaded
    raise JackyError(f"The model would run on the CPU: onnxruntime cannot use CUDA. {GPU_CURE}")


def has_cuda() -> bool:
    """By a session, since the provider is listed also where there is no card."""
    from onnx import parser  # noqa: PLC0415  (only `jacky doctor` needs it)

    model = parser.parse_model(
        '<ir_version: 8, opset_import: ["": 17]> probe (float[1] x) => (float[1] y) {y = Abs(x)}'
    )
    try:
        session(model.SerializeToString(), threads=1, gpu=True)
    except Exception:  # noqa: BLE001  (onnxruntime's errors have no narrower base class)
        return False
    return True

"""The settings of the recorder, and the options of a replay."""

from jacky_common.settings import AnySetting, Setting

ALLOW_RECORDING = Setting(
    "allow_recording", False, "Write a bag whenever a claim is held, a tool fails, or you say that it went wrong."
)
ALLOW_AUDIO = Setting("allow_audio_recording", False, "Put the microphone's last 30 seconds into each bag.")
MAX_MEGABYTES = Setting(
    "bags_max_megabytes", 100, "Room for all bags together; automatic ones go first.", (1, 100_000), in_doubt=100_000
)

RECORDER: tuple[AnySetting, ...] = (ALLOW_RECORDING, ALLOW_AUDIO, MAX_MEGABYTES)

PATHS = Setting("paths", "", "Task files, bags or folders, joined by ':'. Empty means the tasks that come with Jacky.")
MODEL = Setting(
    "model", "", "As the cortex's setting. Empty borrows a running Jacky's model, else loads the saved one."
)
PROFILE = Setting("profile", "", "As the cortex's setting. Empty means the saved one.", choices=("", "cpu", "gpu"))
THREADS = Setting("threads", 0, "CPU threads of the model; 0 means the saved setting.", (0, 256))
GUARD = Setting("guard", "on", "With off, every draft counts as spoken.", choices=("on", "off"))
REPEATS = Setting("repeats", 1, "Attempts at each task: the k of pass^k.", (1, 100))
TEMPERATURE = Setting(
    "temperature", 0.7, "For sampling, when there are repeats. A single attempt is greedy.", (0.0, 2.0)
)
BASELINE = Setting("baseline", "", "An earlier report to compare with.")
REPORT = Setting("report", "", "A file to write the JSON report to; it serves as a later run's baseline.")
JUNIT = Setting("junit", "", "A file to write JUnit XML to.")
RECORD = Setting("record", "", "A .yaml file to write the model's output to; given as the model, it plays that back.")
NAMESPACE = Setting("namespace", "/jacky", "The namespace of the running Jacky whose model is borrowed.")
TOOLS = Setting(
    "tools",
    "live",
    "With live, a task's other tools are defined as in the running Jacky, if there is one. They are never called.",
    choices=("live", "recorded"),
)
WORDINGS = Setting("wordings", "", "Empty means those that Jacky has learned from you. Or off, or a JSON file of some.")
CORE = Setting("core", "", "Run the recurrent core in the cortex's place: a file of its weights, or random.")

REPLAY: tuple[AnySetting, ...] = (
    MODEL,
    PROFILE,
    THREADS,
    GUARD,
    REPEATS,
    TEMPERATURE,
    BASELINE,
    REPORT,
    JUNIT,
    RECORD,
    NAMESPACE,
    TOOLS,
    WORDINGS,
    CORE,
)

import fcntl

from jacky_common.isolation import shared_memory


def test_only_image_segments_and_ports_that_nobody_holds_are_swept(tmp_path):
    sizes = {"dead": shared_memory.SEGMENT_BYTES, "live": shared_memory.SEGMENT_BYTES, "small": 9, "port7411": 9}
    for name, size in sizes.items():
        with (tmp_path / f"fastdds_{name}").open("wb") as segment:
            segment.truncate(size)
        (tmp_path / f"fastdds_{name}_el").touch()
    (tmp_path / "sem.fastdds_port7411_mutex").touch()
    with (tmp_path / "fastdds_live_el").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        shared_memory.sweep_segments(tmp_path)
    assert {file.name.split("_")[1] for file in tmp_path.glob("*fastdds*")} == {"live", "small"}


def test_only_the_ports_that_nobody_reads_are_swept(tmp_path):
    in_use = {"fastdds_port7000", "fastdds_port7000_sl", "sem.fastdds_port7000_mutex", "another_program_1"}
    for name in (*in_use, "fastdds_port7001", "sem.fastdds_port7001_mutex"):
        (tmp_path / name).touch()
    shared_memory.sweep_unread_ports(tmp_path)
    assert {file.name for file in tmp_path.iterdir()} == in_use

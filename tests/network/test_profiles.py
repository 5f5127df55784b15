import os

import pytest

from jacky_common.isolation import dds, farewell, shared_memory


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {"ROS_STATIC_PEERS": "192.0.2.2"})


def test_a_private_process_has_no_peer_on_the_network():
    dds.keep_private()
    assert {os.environ[name] for name in dds.PROFILE_VARIABLES} == {str(dds.PRIVATE_PROFILE)}
    assert os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "SYSTEM_DEFAULT" and "ROS_STATIC_PEERS" not in os.environ


@pytest.mark.parametrize("domain", [0, 101, 232])
def test_image_processes_get_different_data_ports_that_exist(domain, monkeypatch):
    monkeypatch.setattr(shared_memory, "has_room", lambda: True)
    os.environ["ROS_DOMAIN_ID"] = str(domain)
    ports = set()
    for _ in range(30):
        dds.keep_private(images=True)
        ports.add(7400 + 250 * domain + int(os.environ[dds.PORT_OFFSET]))
    assert len(ports) > 1
    assert all(
        port % 2 and port + 2 * farewell.MAX_PARTICIPANTS <= 65_535 for port in ports
    )  # even ones are for discovery
    assert f"${{{dds.PORT_OFFSET}}}" in dds.IMAGE_PROFILE.read_text()

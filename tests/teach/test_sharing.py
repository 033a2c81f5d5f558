import pytest

from selection_lab.teach.sharing import is_this_machine_only


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "LocalHost.",
        "lab.localhost",
        "127.8.9.1",
        "0.0.0.0",
        "[::1]",
        "[::]",
        "[::ffff:7f00:1]",
    ],
)
def test_a_phone_cannot_reach_an_address_that_means_this_device(host):
    assert is_this_machine_only(f"http://{host}:8501/binary")


@pytest.mark.parametrize("host", ["192.168.1.20", "[2001:db8::1]", "localhost.example.edu"])
def test_any_other_address_gets_a_code(host):
    assert not is_this_machine_only(f"http://{host}:8501/binary")

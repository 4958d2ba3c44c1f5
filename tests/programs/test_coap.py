"""Traces of libcoap's client, recorded on loopback, against the machine certified from RFC 7252."""

import json
import select
import socket
import subprocess
import time

import pytest
from support import COAP, free_port, laser

CONFIRMABLE, ACKNOWLEDGEMENT = 0, 2
PATIENCE = 110


def udp():
    channel = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    channel.bind(("127.0.0.1", 0))
    return channel


def record(server_port=None):
    """Stands between the client and a server, or plays a server that never answers."""
    with udp() as front, udp() as back:
        url = f"coap://127.0.0.1:{front.getsockname()[1]}/time"
        command = ["stdbuf", "-oL", "coap-client-notls", "-a", "127.0.0.1", "-v", "7", "-B", str(PATIENCE), url]
        client = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0)
        steps, start = [], time.monotonic()

        def note(event, state):
            steps.append({"time": round(time.monotonic() - start, 3), "event": event, "state": state})

        try:
            while not steps or steps[-1]["state"] == "Waiting":
                assert time.monotonic() - start < PATIENCE, steps
                ready, _, _ = select.select([front, back, client.stdout], [], [], 1)
                if front in ready:
                    datagram = front.recv(2048)
                    assert datagram[0] >> 4 & 3 == CONFIRMABLE
                    note("timeout" if steps else "new Confirmable message", "Waiting")
                    if server_port:
                        back.sendto(datagram, ("127.0.0.1", server_port))
                elif back in ready and back.recv(2048)[0] >> 4 & 3 == ACKNOWLEDGEMENT:
                    note("receive acknowledgement in time", "Acknowledged")
                elif client.stdout in ready and b"give up" in client.stdout.readline():
                    note("timeout", "GaveUp")
        finally:
            client.kill()
            client.wait()
        return steps


def verdict(steps, directory):
    path = directory / "trace.jsonl"
    path.write_text("".join(json.dumps(step) + "\n" for step in steps))
    return laser("trace", 7252, path, "--claims", COAP, "--machine", "retransmission", codes=(0, 1))


@pytest.fixture(scope="module")
def timed_out():
    return record()


def test_an_acknowledged_exchange_is_allowed(tmp_path):
    port = free_port(socket.SOCK_DGRAM)
    server = subprocess.Popen(["coap-server-notls", "-A", "127.0.0.1", "-p", str(port)])
    try:
        steps = record(port)
    finally:
        server.kill()
        server.wait()
    assert steps[-1]["state"] == "Acknowledged" and verdict(steps, tmp_path)["verdict"] == "allowed"


def test_an_exchange_that_times_out_is_allowed(timed_out, tmp_path):
    assert len(timed_out) == 6 and verdict(timed_out, tmp_path)["objection"] is None


def test_an_early_retransmission_is_a_violation(timed_out, tmp_path):
    early = [*timed_out[:2], {**timed_out[2], "time": timed_out[2]["time"] - 1}]
    assert verdict(early, tmp_path)["objection"]["step"] == 3


def test_one_retransmission_too_many_is_a_violation(timed_out, tmp_path):
    found = verdict([*timed_out[:5], {**timed_out[5], "state": "Waiting"}], tmp_path)
    assert (found["verdict"], found["objection"]["step"]) == ("violation", 6)

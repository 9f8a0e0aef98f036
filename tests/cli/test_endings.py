"""However a cook ends, its output is the old file or the whole new one; and what a terminal and a log are shown."""

import os
import pty
import re
import resource
import select
import subprocess
import threading
import time

import pytest

import levels
from builders import PROGRAM, ase, box

CACHED = ["world.xml", "-o", "out/level.pak", "--cache", "cache"]


@pytest.fixture
def level(cook):
    """A level of a few megabytes, its pak as new.pak, and an older pak as out/level.pak."""
    levels.write_level(cook.folder, levels.Plan(columns=2, rows=2, props=4, triangles=800))
    cook.write({"old.ase": ase(box()), "out/level.pak": ""})
    cook("old.ase", "-o", "out/level.pak")
    cook("world.xml", "-o", "new.pak")
    return cook


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_a_full_disk_keeps_the_old_pak_and_a_sound_cache(level):
    before = snapshot(level.folder / "out")
    run = level(*CACHED, status=3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    assert "[system]" in run.stderr and "[cache-unusable]" in run.stderr
    assert snapshot(level.folder / "out") == before
    assert "damaged" not in level(*CACHED, "-v").stderr
    assert level.read("out/level.pak") == level.read("new.pak")
    assert "No space left" in level("world.xml", "-o", "/dev/full", status=3).stderr


def test_a_kill_at_any_moment_leaves_a_whole_pak_and_a_sound_cache(level):
    old, new = level.read("out/level.pak"), level.read("new.pak")
    delay, finished = 0.001, False
    while not finished:
        process = subprocess.Popen([PROGRAM, *CACHED], cwd=level.folder, stderr=subprocess.DEVNULL)
        time.sleep(delay)
        process.kill()
        finished = process.wait() == 0
        assert level.read("out/level.pak") in ([new] if finished else [old, new])
        delay *= 1.15
    assert "damaged" not in level(*CACHED, "-v").stderr


@pytest.mark.parametrize("arguments", [["--inspect", "world.xml"], ["world.xml", "-o", "/dev/stdout"]])
def test_a_closed_pipe_is_status_3_and_no_signal(level, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([PROGRAM, *arguments], cwd=level.folder, stdout=writer, stderr=subprocess.DEVNULL)
    os.close(writer)
    assert run.returncode == 3


def test_the_output_may_be_a_device_or_a_pipe(level):
    level("world.xml", "-o", "/dev/null")
    assert not os.path.isfile("/dev/null")
    piped = subprocess.run([PROGRAM, "world.xml", "-o", "/dev/stdout"], cwd=level.folder, capture_output=True)
    assert piped.stdout == level.read("new.pak")


def test_a_room_that_is_saved_over_while_it_is_read_never_poisons_the_cache(level):
    room = level.folder / "room0.ase"
    first = room.read_bytes()
    versions = [first, first.replace(b"Rock", b"Crag")]
    stop = threading.Event()

    def keep_saving():
        while not stop.wait(0.002):
            versions.reverse()
            room.write_bytes(versions[0])

    saver = threading.Thread(target=keep_saving)
    saver.start()
    try:
        for _ in range(25):
            level(*CACHED, status=None)
    finally:
        stop.set()
        saver.join()
    for version in versions:
        room.write_bytes(version)
        level(*CACHED)
        level("world.xml", "-o", "new.pak")
        assert level.read("out/level.pak") == level.read("new.pak")


def slow_cook(cook, stderr):
    """Starts a cook that cannot finish until its output, a pipe, is read."""
    cook.write({"a.ase": ase(box())})
    os.mkfifo(cook.folder / "pipe")
    return subprocess.Popen([PROGRAM, "a.ase", "-o", "pipe"], cwd=cook.folder, stderr=stderr,
                            env={**os.environ, "TERM": "xterm"})


def test_a_terminal_sees_progress_which_is_then_wiped(cook):
    terminal, inside = pty.openpty()
    process = slow_cook(cook, inside)
    try:
        shown = b""
        while b"writing" not in shown and select.select([terminal], [], [], 60)[0]:
            shown += os.read(terminal, 4096)
        assert re.search(rb"\rcook: writing, \d+\.\d s", shown)
        assert cook.read("pipe") and process.wait() == 0
        while select.select([terminal], [], [], 0.2)[0]:
            shown += os.read(terminal, 4096)
        assert b"\n" not in shown and re.search(rb"\r +\r$", shown)
    finally:
        process.kill()
        os.close(terminal)
        os.close(inside)


def test_a_log_sees_none(cook):
    process = slow_cook(cook, subprocess.PIPE)
    time.sleep(0.8)
    assert cook.read("pipe") and process.communicate()[1] == b""

"""cook as others take it: from the release archive, from a clone, and as a subproject. Each builds it afresh."""

import json
import os
import re
import shutil
import subprocess

import pytest

from builders import PROGRAM, ROOT, SAMPLE

EXAMPLE = ROOT / "samples/library/minimal.c"
QUICKLY = "-Doptimization=0"


def run(*command, cwd=None, **environment):
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **environment}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    return done


def clone(folder):
    """A clone of a repository that holds the project as it now stands."""
    origin = shutil.copytree(ROOT, folder / "origin", ignore=lambda parent, names: [
        name for name in names if name == ".git" or (parent == str(ROOT) and name.startswith("build"))])
    run("git", "init", "-q", cwd=origin)
    run("git", "add", "-A", cwd=origin)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false",
        "commit", "-qm", "All", cwd=origin)
    run("git", "clone", "-q", origin.as_uri(), folder / "clone")
    return folder / "clone"


def archive(folder):
    source = clone(folder)
    run("meson", "setup", "build", cwd=source)
    run("meson", "dist", "-C", "build", "--no-tests", "--formats", "gztar", cwd=source)
    shutil.unpack_archive(next(source.glob("build/meson-dist/*.tar.gz")), folder / "unpacked")
    return next((folder / "unpacked").iterdir())


def check_example(program, pak, folder):
    assert re.search(r"^[1-9]\d* of \d+ objects drawn$", run(program, pak, cwd=folder).stdout, re.MULTILINE)


def check_program(prefix, folder):
    shutil.copytree(SAMPLE.parent, folder / "level")
    run(prefix / "bin/cook", "level/world.xml", "-o", "level.pak", cwd=folder)
    run(PROGRAM, SAMPLE, "-o", folder / "expected.pak")
    assert (folder / "level.pak").read_bytes() == (folder / "expected.pak").read_bytes()
    run("xmllint", "--noout", "--schema", prefix / "share/cook/world.xsd", SAMPLE)


def check_library(prefix, folder):
    flags = run("pkg-config", "--cflags", "--libs", "cook", PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig").stdout.split()
    for compiler in (["cc", "-std=c11"], ["c++", "-xc++"]):
        run(*compiler, "-Wall", "-Wextra", "-Werror", EXAMPLE, *flags, "-o", "program", cwd=folder)
        check_example("./program", "level.pak", folder)


def check_manual(prefix):
    page = run("man", "--warnings", "-l", prefix / "share/man/man1/cook.1", MANWIDTH="200", LC_ALL="C")
    table = json.loads(run(PROGRAM, "--help", "--format", "json").stdout)
    assert "warning" not in page.stderr and "@" not in page.stdout
    for entry in table["commands"][1:] + table["options"]:
        assert f"--{entry['name']}" in page.stdout and entry["help"] in page.stdout


def check_completion(prefix):
    def offered(*words):
        script = 'source "$0"; COMP_WORDS=(cook "$@"); COMP_CWORD=$#; _cook; echo "${COMPREPLY[@]}"'
        return run("bash", "-c", script, prefix / "share/bash-completion/completions/cook.bash", *words).stdout.split()

    assert offered("--insp") == ["--inspect"]
    assert offered("--axes", "") == offered("--axes", "=") == ["source", "d3d", "gl"]
    assert offered("--warn", "=", "door-on") == ["door-one-way"]
    assert offered("--preview", "world.xml", "--ey") == ["--eye"]
    assert offered("--inspect", "world.xml", "--ey") == offered("-o", "") == offered("wor") == []


@pytest.mark.parametrize("obtain", [archive, clone])
def test_it_installs_and_works_with_its_sources_gone(tmp_path, obtain):
    source, prefix = obtain(tmp_path / "source"), tmp_path / "prefix"
    run("meson", "setup", "out", f"--prefix={prefix}", "--libdir=lib", "-Dtests=disabled", QUICKLY, cwd=source)
    run("meson", "install", "-C", "out", cwd=source)
    shutil.rmtree(tmp_path / "source")
    check_program(prefix, tmp_path)
    check_library(prefix, tmp_path)
    check_manual(prefix)
    check_completion(prefix)


@pytest.mark.parametrize("with_cooker", [False, True])
def test_it_is_a_subproject(tmp_path, with_cooker):
    (tmp_path / "subprojects").mkdir()
    (tmp_path / "subprojects/cook").symlink_to(ROOT)
    shutil.copy(EXAMPLE, tmp_path)
    (tmp_path / "meson.build").write_text(f"""
project('game', 'c')
executable('game', 'minimal.c', dependencies: dependency('cook', fallback: 'cook'))
custom_target(output: 'level.pak', command: [find_program('cook'), '{SAMPLE}', '-o', '@OUTPUT@'])
""")
    run("meson", "setup", "out", "--force-fallback-for=cook", f"-Dcook:cooker={str(with_cooker).lower()}", QUICKLY,
        cwd=tmp_path, PATH=os.environ["PATH"] + ("" if with_cooker else f":{PROGRAM.parent}"))
    run("ninja", "-C", "out", "game", "level.pak", cwd=tmp_path)
    check_example("out/game", "out/level.pak", tmp_path)
    assert (tmp_path / "out/subprojects/cook/cook").exists() == with_cooker

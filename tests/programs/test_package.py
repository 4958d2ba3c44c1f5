"""Both ways of installing give a binary that does the main job outside the checkout."""

import os
import subprocess
import tarfile

import pytest
from support import ROOT


def from_crate(directory):
    subprocess.run(
        ["cargo", "package", "--quiet", "--locked", "--no-verify", "--allow-dirty", "--target-dir", directory],
        cwd=ROOT,
        check=True,
    )
    with tarfile.open(next(directory.glob("package/*.crate"))) as crate:
        crate.extractall(directory / "unpacked", filter="data")
    return ["--path", next((directory / "unpacked").iterdir())]


def from_git(_):
    return ["--git", ROOT.as_uri(), "laser-rfc"]


@pytest.mark.parametrize("source", [from_crate, from_git])
def test_an_installed_binary_extracts_the_example(source, tmp_path):
    # An unoptimised build in the checkout's target directory reuses the dependencies of the tests.
    install = [
        "cargo",
        "install",
        "--quiet",
        "--locked",
        "--debug",
        "--root",
        tmp_path,
        "--target-dir",
        ROOT / "target",
    ]
    subprocess.run([*install, *source(tmp_path)], check=True)
    output = subprocess.run(
        [tmp_path / "bin/laser", "extract", "example"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "19 warranted" in output.stdout


def test_the_mirror_script_copies_text_and_metadata_alone(tmp_path):
    (tmp_path / "editor").mkdir()
    for name in ("rfc1.txt", "rfc1.json", "rfc1.pdf", "rfc-index.txt"):
        (tmp_path / "editor" / name).write_text(name)
    environment = {**os.environ, "RFC_RSYNC": str(tmp_path / "editor")}
    subprocess.run([ROOT / "scripts/mirror-rfcs", tmp_path / "mirror"], env=environment, check=True)
    assert sorted(path.name for path in (tmp_path / "mirror").iterdir()) == ["rfc1.json", "rfc1.txt"]

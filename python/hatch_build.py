"""Puts the binary in the wheel.

It is built from the checkout around this folder, unless scripts/release names
one of its unpacked archives in GRAMSIFT_ARCHIVE, with GOOS, GOARCH and VERSION.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

CHECKOUT = Path(__file__).resolve().parent.parent

# The binary is static, so it suits either C library. Go needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def release() -> str:
    """Return the version as scripts/release has it."""
    if "GRAMSIFT_ARCHIVE" in os.environ:
        return os.environ["VERSION"]
    if shutil.which("git") is None:
        return "unknown"
    command = ["git", "describe", "--tags", "--always"]
    described = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    return described.stdout.strip() or "unknown"


def python_version(release: str) -> str:
    """Turn v1.2.0-rc.1 into 1.2.0rc1, v1.2.0-3-gabc into 1.2.0+3.gabc, and abc into 0+abc."""
    tag = re.match(r"v?(\d+(?:\.\d+)+)(?:-(alpha|beta|rc)\.?(\d+))?", release)
    public = "".join(tag.groups("")) if tag else "0"
    local = ".".join(re.findall(r"[A-Za-z0-9]+", release[tag.end() if tag else 0 :]))
    return f"{public}+{local}" if local else public


class Version(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["version"] = python_version(release())


class Binary(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        build_data["pure_python"] = False
        if archive := os.environ.get("GRAMSIFT_ARCHIVE"):
            source = folder = Path(archive)
            build_data["tag"] = f"py3-none-{PLATFORMS[os.environ['GOOS'] + '/' + os.environ['GOARCH']]}"
        else:
            source = CHECKOUT
            folder = Path(self.root, "src/gramsift/bin") if version == "editable" else Path(self._scratch.name)
            build(folder)
            build_data["infer_tag"] = True
        if version != "editable":
            (binary,) = folder.glob("gramsift*")
            build_data["force_include"][str(binary)] = f"gramsift/bin/{binary.name}"
        for name in ("LICENSE", "langid/recipe", "licenses"):
            if (source / name).exists():
                build_data["force_include"][str(source / name)] = f"gramsift/notices/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def build(folder: Path) -> None:
    if not (CHECKOUT / "cmd/gramsift").is_dir():
        raise RuntimeError(f"{CHECKOUT} is not a clone of gramsift; install from a whole one, or from a wheel")
    if shutil.which("go") is None:
        raise RuntimeError("building gramsift needs Go on the PATH; install it, or install a wheel")
    linking = f"-s -w -X github.com/gramsift/gramsift/cmd/internal/cli.release={release()}"
    command = ["go", "build", "-trimpath", "-buildvcs=false", "-ldflags", linking, "-o", f"{folder}{os.sep}"]
    for_this_system = os.environ | {"CGO_ENABLED": "0", "GOOS": "", "GOARCH": ""}
    subprocess.run([*command, "./cmd/gramsift"], cwd=CHECKOUT, env=for_this_system, check=True)

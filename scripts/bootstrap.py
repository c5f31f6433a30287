"""Makes .venv and installs the project into it, unless that is already done. It needs only Python itself."""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def main(extras: list[str]) -> None:
    python = VENV / "bin" / "python"
    if not (python.exists() and (VENV / "bin" / "pip").exists()):
        print("Making a Python environment in .venv", flush=True)
        venv.create(VENV, with_pip=True, symlinks=True, clear=True)
    wanted = hashlib.sha256(
        b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt")) + bytes(ROOT)
    ).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("site", *extras)]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing. The first time this takes a minute or two.", flush=True)
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "-r", "requirements.txt", "-e", project], cwd=ROOT, check=False).returncode:
        sys.exit("The installation failed. Check the connection, and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


if __name__ == "__main__":
    main(sys.argv[1:])

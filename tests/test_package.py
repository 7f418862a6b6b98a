import re
import subprocess
import sys
import urllib.request
import zipfile

from tests.servers import Server
from webapp.app import ROOT


def fetch(url):
    with urllib.request.urlopen(url) as response:
        return response.read().decode()


def test_the_wheel_serves_the_whole_app_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    (tmp_path / "webapp/static/built/lab.css").write_text("from the wheel")
    with Server(tmp_path) as server:  # run from that folder, `webapp` is the wheel's
        assets = re.findall(r'"(/static/[^"]+)"', fetch(server.url))
        contents = {path.split("/")[-1]: fetch(server.url + path) for path in assets}
    assert contents["lab.css"] == "from the wheel"
    assert "htmx" in contents["lab.js"]

import subprocess

from webapp.app import ROOT

SCRIPT = """
document.createElement("canvas").getContext("2d")?.reset();
new URLSearchParams().size;
new OffscreenCanvas(navigator.userActivation.isActive ? 1 : 2, 1);
Object.groupBy([1].toReversed(), String);
document.documentElement.requestFullscreen?.();
"""
STYLE = "a:popover-open {\n  text-wrap: balance;\n  color: color-mix(in srgb, red, blue);\n  gap: 0;\n}\n"


def test_the_compatibility_lint_names_what_safari_16_lacks_and_nothing_else(tmp_path):
    for kind, text in ("js", SCRIPT), ("css", STYLE):
        (tmp_path / kind).mkdir()
        (tmp_path / kind / f"sample.{kind}").write_text(text)
    lint = ["node", ROOT / "tests/compatibility.js", tmp_path]
    result = subprocess.run(lint, capture_output=True, text=True)
    named = {line.split()[1].split(".")[-1] for line in result.stdout.splitlines()[:-1]}
    assert result.returncode == 1
    assert named == {
        *("reset", "size", "OffscreenCanvas", "userActivation", "isActive", "groupBy"),
        *("popover-open", "text-wrap", "balance", "color-mix"),
    }

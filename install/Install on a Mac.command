#!/bin/sh
# Installs or upgrades dipxl from the folder above this one, and puts its button on Excel's ribbon.

fail() {
    printf '\n%s\n' "$1"
    exit 1
}

cd "$(dirname "$0")/.." && [ -f pyproject.toml ] ||
    fail "Nothing was installed, as the rest of dipxl is not beside this file. Leave it in the folder that it came in."
export UV_TOOL_BIN_DIR="${UV_TOOL_BIN_DIR:-$HOME/.local/bin}"
own_path=$PATH
PATH="$PATH:$HOME/.local/bin"

if ! command -v uv >/dev/null; then
    echo "Fetching uv, which fetches Python..."
    curl -LsSf https://astral.sh/uv/install.sh | PATH=$own_path sh
fi
uv=$(command -v uv) || fail "Nothing was installed, as uv could not be fetched. Check that you are online, and try again."

echo "Installing dipxl. This takes a minute or two..."
# The button runs python -B, which keeps no bytecode, so it is compiled now.
"$uv" tool install --python "${UV_PYTHON:-3.12}" --constraints install/constraints.txt --compile-bytecode --reinstall . ||
    fail "dipxl was not installed; the lines above say why. Check that you are online, and try again."
PATH=$own_path "$uv" tool update-shell >/dev/null 2>&1
"$UV_TOOL_BIN_DIR/dipxl" addin install ||
    fail "dipxl is installed, but its button is not; the line above says why. Mend that, and try again."
echo
echo "Done: dipxl and its button are installed. You can close this window."
echo "In the workbooks folder, template.xlsx has invented games to try. To start your list, open a copy of empty.xlsx."

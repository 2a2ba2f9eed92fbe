#!/bin/sh
# Write constraints.txt: one version of each dependency, for every supported Python and system.
# Versions that are already pinned stay, unless --upgrade is given.
set -eu

.venv/bin/python -m pip install --quiet --disable-pip-version-check uv

pins=$(mktemp)
trap 'rm -f "$pins"' EXIT
[ ! -e constraints.txt ] || cp constraints.txt "$pins"
# bcrypt and cryptography stay unpinned: their newest releases have no wheel for Intel Macs.
.venv/bin/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
    --fork-strategy fewest --no-emit-package bcrypt --no-emit-package cryptography \
    --no-header --no-annotate --quiet --output-file "$pins" "$@"

# A constraint installs nothing, so it needs no marker unless a package has two versions.
twice=$(sed 's/==.*//' "$pins" | uniq -d)
if [ -n "$twice" ]; then
    echo "No one version suits every Python and system:" $twice >&2
    exit 1
fi
{
    echo "# Written by \`make constraints\`."
    sed 's/ *;.*//' "$pins"
} >constraints.txt

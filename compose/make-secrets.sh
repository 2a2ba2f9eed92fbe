#!/bin/sh
# Writes .env beside this script, with a new random value for each secret.
set -eu
file="$(dirname "$0")/.env"
if [ -e "$file" ]; then
    echo "$file exists. It is kept: a new SECRET_KEY could not read the stored passwords." >&2
    exit 1
fi
umask 077
for name in POSTGRES_PASSWORD RABBITMQ_PASSWORD \
    RACKSPREAD_ADMIN_TOKEN RACKSPREAD_SECRET_KEY RACKSPREAD_FLOWER_PASSWORD; do
    echo "$name=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
done >"$file"
echo "Wrote $file. Back it up with the database."

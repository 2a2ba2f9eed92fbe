"""Other tools' files in, manifests out. Start at `formats.import_files`. Nothing is contacted."""

"""Operations and planning steps that grow and shrink node groups."""

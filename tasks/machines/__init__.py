"""Operations that start, stop, move, replace and reprovision a machine."""

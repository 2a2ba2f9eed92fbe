"""One module for each group of commands. `cli.main` lists them."""

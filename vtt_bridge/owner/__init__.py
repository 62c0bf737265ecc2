"""What the owner of a data folder can do in the console, beyond any one table."""

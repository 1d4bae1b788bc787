"""Does what the coordinator decided: runs stages and undoes them."""

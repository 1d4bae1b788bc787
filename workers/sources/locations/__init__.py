"""Where files are: patterns, disks, web servers and object stores."""

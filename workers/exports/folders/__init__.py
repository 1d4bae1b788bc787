"""Where an export's file is kept: on a disk, in a bucket or on a file server."""

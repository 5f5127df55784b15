"""A file here is a voice engine, under the file's name. It has what `voices.Engine` lists."""

"""Files on this computer: reading them, saving them, and guarding what an output would replace."""

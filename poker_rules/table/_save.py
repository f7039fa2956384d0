from ._saves import checksum as checksum

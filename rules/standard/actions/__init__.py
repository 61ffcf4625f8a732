"""The top and bottom actions of the mats and the Factory cards (sections S3, S4 and S8)."""

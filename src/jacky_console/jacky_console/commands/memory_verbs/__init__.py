"""What each verb of `jacky memory` does."""

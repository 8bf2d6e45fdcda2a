"""From what a file holds to records in a campaign, by way of a review."""

"""`stage`: weights, a draft and an image, onto every host that lacks them."""

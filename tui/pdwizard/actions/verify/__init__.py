"""`verify`: acceptance tests through the endpoint, and questions that pin a wrong answer to its instance."""

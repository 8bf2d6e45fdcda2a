"""What the tests share: people, servers, browsers and players of random games."""

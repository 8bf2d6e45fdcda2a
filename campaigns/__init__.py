"""Who is at which table. This app knows no rule."""

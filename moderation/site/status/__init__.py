"""How the site is doing: for admins, for load balancers and for Prometheus."""

site_name: Ludex

"""`rackspread demo`: the whole job on a simulated fleet, through the real API and worker."""

"""What `make report` calls: execute the notebooks, render the report, and publish both.
No notebook imports from here.
"""

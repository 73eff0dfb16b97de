"""The page that runs dipxl in a browser, with no network.

`building` makes the file, and `web` is its script. The script reaches Python through `calls`, which runs one of the
`jobs` on the open workbook, `desk`. `registry` lists the jobs, and `typescript` writes their types for the script.
"""

"""The browser client. The server holds a client core for each browser, and renders its pages.

`http` is the guarded web server, `site` routes its requests, `cores` keeps the clients, `actions`
lists what a page may ask for, and `pages` draws the presentation layer's views as HTML.
"""

"""The browser client. The server holds a client core for each browser, and renders its pages.

`http` is the guarded web server, `site` routes its requests, `cores` keeps the clients, `tab`
answers a signed-in browser, and `pages` draws the presentation layer's views as HTML.
"""

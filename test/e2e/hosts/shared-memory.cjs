// Playwright has Chromium keep its shared memory among the temporary files, where no user's app keeps it.
const { app } = require('electron')

app.commandLine.removeSwitch('disable-dev-shm-usage')
process.argv.splice(process.argv.indexOf(__filename) - 1, 2)

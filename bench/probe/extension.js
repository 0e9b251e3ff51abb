// Runs beside the extension, in its host, and notices when that host is blocked.
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { commands, window } = require('vscode');

exports.activate = () => {
  const delays = monitorEventLoopDelay({ resolution: 5 });
  delays.enable();
  commands.registerCommand('probe.pause', () => {
    window.setStatusBarMessage(`Longest pause ${Math.round(delays.max / 1e6)} ms`, 1000);
    delays.reset();
  });
};

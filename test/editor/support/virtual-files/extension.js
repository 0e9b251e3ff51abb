// A file system in memory, standing for any that is not on disk.
const { commands, EventEmitter, FileSystemError, FileType, Uri, window, workspace } = require('vscode');

const files = new Map([['/virtual.csv', Buffer.from('x,label\n1,low\n2,low\n8,high\n9,high\n')]]);

function readFile(uri) {
  if (!files.has(uri.path)) throw FileSystemError.FileNotFound(uri);
  return files.get(uri.path);
}

function refuse(uri) {
  throw FileSystemError.NoPermissions(uri);
}

exports.activate = () => {
  workspace.registerFileSystemProvider('memory', {
    onDidChangeFile: new EventEmitter().event,
    watch: () => ({ dispose() {} }),
    stat: (uri) =>
      uri.path === '/'
        ? { type: FileType.Directory }
        : { type: FileType.File, ctime: 0, mtime: 0, size: readFile(uri).length },
    readFile,
    readDirectory: () => [],
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
    writeFile: (uri, content) => void files.set(uri.path, content),
  });
  commands.registerCommand('test.openVirtual', () => window.showTextDocument(Uri.parse('memory:/virtual.csv')));
};

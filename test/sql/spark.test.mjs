import { join } from 'node:path';
import { condaEnvironment, ROOT, startPython } from '../../scripts/tools.mjs';
import { itScoresAsWeDo } from './cases.mjs';

describe('the exported query on Spark', () => {
  let spark;
  before(async function () {
    this.timeout(30 * 60_000);
    const folder = condaEnvironment('spark', ['pyspark', 'openjdk=21']);
    const JAVA_HOME = join(folder, ...(process.platform === 'win32' ? ['Library'] : []), 'lib', 'jvm');
    spark = await startPython(folder, join(ROOT, 'test', 'sql', 'spark.py'), { ...process.env, JAVA_HOME });
    console.log(`    Spark ${spark.greeting}`);
  });
  after(() => spark?.stop());

  itScoresAsWeDo('spark', async (job) => {
    const { rows, error } = await spark.run(job);
    if (error) throw new Error(error);
    return rows;
  });
});

import sys

from selection_lab.cli import main

sys.exit(main())

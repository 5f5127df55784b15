import sys

from jacky_console.main import main

sys.exit(main())

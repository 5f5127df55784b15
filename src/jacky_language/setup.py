from setuptools import find_packages, setup

setup(
    name="jacky_language",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_language": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_language"]),
        ("share/jacky_language", ["package.xml"]),
    ],
)
